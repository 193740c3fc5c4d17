# `make check-windows` builds everything with MinGW in $(BUILD)/windows, and runs it under wine: the
# C tests, and the cases_* files of this folder, which also hold it against the native build. It
# takes ONLY=word. `make check-windows-quick` keeps to the C tests that touch the system.

MINGW = x86_64-w64-mingw32

.PHONY: check-windows check-windows-quick windows-programs windows-tests

WINDOWS_ARGUMENTS = BUILD=$(BUILD)/windows CC=$(MINGW)-gcc AR=$(MINGW)-ar RUN=wine \
    CFLAGS='-O1 -Werror' NATIVE='$(abspath $(BUILD))'

check-windows-quick: WINDOWS_ARGUMENTS += \
    C_TESTS='$(wildcard $(patsubst %,tests/unit/test_%.c,os* check results goldens scheduler))'

check-windows check-windows-quick: all $(BUILD)/tests/aids/checker $(BUILD)/tests/aids/checks \
        $(BUILD)/vendor/golden.c
	sh tests/windows/with_wine.sh $(MAKE) $(WINDOWS_ARGUMENTS) windows-tests

# The rest is for the build that this starts.
ifeq ($(EXE),.exe)

$(BUILD)/obj/tests/%.o: COMPILE += -include tests/windows/stand_ins.h
$(BUILD)/flags: COMPILE := $(COMPILE)
$(TEST_LIB): $(call objects,tests/windows/stand_ins.c)
$(BUILD)/tests/%$(EXE): LDLIBS += -Wl,--undefined=setenv

# Some C tests run `true` or `false`, and pngdiff runs `git`, which the actor plays under those names.
UTILITIES := $(patsubst %,$(BUILD)/tests/windows/%.exe,true false git)
export WINEPATH = $(abspath $(BUILD));$(abspath $(BUILD))/tests/windows

$(UTILITIES): $(BUILD)/tests/windows/actor.exe
	cp $< $@

$(C_LOGS): | $(UTILITIES)

WINDOWS_LOGS := $(patsubst %,$(BUILD)/logs/%.log,$(call only,$(wildcard tests/windows/cases_*)))

$(BUILD)/logs/tests/windows/%.sh.log: tests/windows/%.sh all \
        $(UTILITIES) $(BUILD)/tests/aids/checker.exe $(BUILD)/tests/aids/checks.exe FORCE
	@mkdir -p $(@D)
	@echo "test $<"
	@$(TEST_ENV) sh $< >$@ 2>&1; echo "exit $$?" >>$@

# These count the temporary folders of golden-run, so nothing else may be making any.
$(BUILD)/logs/tests/windows/cases_processes.sh.log: \
    | $(filter-out %/cases_processes.sh.log,$(WINDOWS_LOGS) $(C_LOGS))

windows-tests: $(WINDOWS_LOGS) $(C_LOGS)
	@sh tests/support/tally.sh $^

endif
