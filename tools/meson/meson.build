# golden as a Meson subproject; ../PACKAGING.md shows the wrap that leads here. Meson itself lists
# no folders, so a shell does.
list = ['sh', '-c', 'cd "$1" && echo $2', 'sh', meson.current_source_dir()]
threads = dependency('threads')
includes = include_directories('../../include', '../../src', '..')
# Unoptimised, a comparison takes many times as long, and it is not what the user is debugging.
options = ['c_std=c11', 'optimization=2']

golden = static_library('golden', run_command(list, '../../src/*/*.c', check: true).stdout().split(),
  include_directories: includes, dependencies: threads, override_options: options,
  gnu_symbol_visibility: 'hidden', pic: true)
meson.override_dependency('golden', declare_dependency(link_with: golden, dependencies: threads,
  include_directories: '../../include'))

# As in the Makefile, the programs share the other folders of tools/.
programs = {'pngdiff': [], 'golden-run': [], 'golden-update': []}
shared = [custom_target('review_page.h', output: 'review_page.h', capture: true,
  command: ['sh', files('../review/embed.sh')],
  depend_files: run_command(list, '../review/web/*', check: true).stdout().split())]
foreach source : run_command(list, '../*/*.c', check: true).stdout().split()
  folder = source.split('/')[1]
  if folder in programs
    programs += {folder: programs[folder] + source}
  else
    shared += source
  endif
endforeach

# Each is built when a target needs it, or by `meson compile golden-update`.
tool = static_library('golden-tool', shared,
  include_directories: includes, override_options: options, build_by_default: false)
foreach name, sources : programs
  meson.override_find_program(name, executable(name, sources, link_with: [tool, golden],
    include_directories: includes, dependencies: threads, override_options: options,
    build_by_default: false))
endforeach
