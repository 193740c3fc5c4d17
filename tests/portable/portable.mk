# Unusual compilers, and an old make.
#   make check-wasi                      the memory-only core as WebAssembly; needs zig and node
#   make check-tcc                       the library without threads; needs tcc
#   make check-old-make OLD_MAKE=path    builds and installs with that make

OLD_MAKE = $(MAKE)
PORTABLE_CHECKS = check-wasi check-tcc check-old-make

.PHONY: $(PORTABLE_CHECKS)

$(BUILD)/tests/portable/core$(EXE): $(call objects,goldens/scenes.c)

check-wasi check-tcc: all $(BUILD)/vendor/golden.c $(BUILD)/tests/portable/core$(EXE)

$(PORTABLE_CHECKS): check-%:
	@mkdir -p $(BUILD)/logs
	@$(TEST_ENV) TEST_ONLY=$(subst -,_,$*) ZIG='$(ZIG)' OLD_MAKE='$(OLD_MAKE)' \
	    sh tests/portable/cases.sh >$(BUILD)/logs/$@.log 2>&1; echo "exit $$?" >>$(BUILD)/logs/$@.log
	@sh tests/support/tally.sh $(BUILD)/logs/$@.log
