# golden as a Meson subproject; ../PACKAGING.md shows the wrap that leads here. Meson lists no
# folders, so this builds the vendored files, which takes a POSIX shell and awk.
vendored = meson.current_build_dir() / 'vendored'
run_command('sh', files('../vendor.sh'), vendored, check: true)

threads = dependency('threads')
options = ['c_std=c11', 'optimization=2']

golden = static_library('golden', vendored / 'golden.c',
  dependencies: threads, override_options: options, gnu_symbol_visibility: 'hidden', pic: true)
meson.override_dependency('golden', declare_dependency(link_with: golden, dependencies: threads,
  include_directories: '../../include'))

# Each is built when a target needs it, or by `meson compile golden-update`.
foreach name : ['pngdiff', 'golden-run', 'golden-update']
  meson.override_find_program(name, executable(name, vendored / 'tools' / name + '.c',
    dependencies: threads, override_options: options, build_by_default: false))
endforeach
