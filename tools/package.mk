# The ways in which golden leaves this tree.
#   make vendor DEST=dir   golden.h, golden.c and the programs' single-file sources;
#                          WITHOUT='canvas simd' leaves those parts out
#   make install           under PREFIX, and below DESTDIR if it is set; `make uninstall` undoes it
#   make dist              a tarball of the sources, in $(BUILD)
#   make check-vendor      golden.c under each switch and as programs, and the C tests against it
#   make check-routes      CMake, Meson and the C++ frameworks, from a git URL and the tarball
#   make check-dist        builds and tests the tarball

VERSION := $(shell sed -n 's/^.define GOLDEN_VERSION "\(.*\)"$$/\1/p' include/golden.h)
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
INCLUDEDIR ?= $(PREFIX)/include
LIBDIR ?= $(PREFIX)/lib
MANDIR ?= $(PREFIX)/share/man

quoted = '$(subst ','\'',$(1))'
INSTALLER = $(foreach name,VERSION EXE LDLIBS DESTDIR PREFIX BINDIR INCLUDEDIR LIBDIR MANDIR,\
    $(name)=$(call quoted,$($(name)))) sh tools/install.sh
DIST := golden-$(VERSION)

# The tests of these targets call this same make, and link with the library that it built.
export MAKE
export BUILT_WITH = $(CFLAGS) $(LDFLAGS)

.PHONY: vendor install uninstall dist check-vendor check-routes check-dist

vendor:
	@sh tools/vendor.sh $(call quoted,$(DEST)) $(call quoted,$(WITHOUT))

$(BUILD)/vendor/golden.c: FORCE
	@sh tools/vendor.sh $(@D)

install: all
	@$(INSTALLER) install $(BUILD)

uninstall:
	@$(INSTALLER) uninstall $(BUILD)

dist:
	@sh tools/dist.sh $(DIST) $(BUILD)

$(BUILD)/vendor/golden.o: $(BUILD)/vendor/golden.c
	$(CC) -std=c11 $(WARNINGS) -Werror $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/vendor/libgolden.a: $(BUILD)/vendor/golden.o

# The tests of faults replace single files of the library, which one object does not allow.
check-vendor: $(BUILD)/vendor/libgolden.a $(BUILD)/logs/tests/cli/slow_vendor.sh.log
	@sh tests/support/tally.sh $(filter %.log,$^)
	$(MAKE) BUILD=$(BUILD)/vendor/tested LIB=$< \
	    C_TESTS='$(filter-out tests/faults/%,$(C_TESTS))' test-c

check-routes: $(BUILD)/logs/tests/cli/slow_routes.sh.log
	@sh tests/support/tally.sh $^

check-dist: dist
	rm -rf $(BUILD)/$(DIST)
	gzip -dc $(BUILD)/$(DIST).tar.gz | (cd $(BUILD) && tar xf -)
	cd $(BUILD)/$(DIST) && $(MAKE) BUILD=build && $(MAKE) BUILD=build test
