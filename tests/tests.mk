# `make test` runs every tests/*/test_*.c and tests/*/test_*.sh.
#   ONLY=word   only the files whose path contains the word
#   RUN=prefix  put before each C test, such as an emulator

only = $(if $(ONLY),$(foreach path,$(1),$(if $(findstring $(ONLY),$(path)),$(path))),$(1))

C_TESTS := $(sort $(wildcard tests/*/test_*.c))
SH_TESTS := $(sort $(wildcard tests/*/test_*.sh))
TEST_AIDS := $(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard tests/aids/*.c))
TEST_LIB := $(BUILD)/libtest.a
C_LOGS := $(patsubst %,$(BUILD)/logs/%.log,$(call only,$(C_TESTS)))
SH_LOGS := $(patsubst %,$(BUILD)/logs/%.log,$(call only,$(SH_TESTS)))
TEST_ENV = ROOT='$(CURDIR)' BIN='$(abspath $(BUILD))' CC='$(CC)'

.PHONY: test test-c

test: $(C_LOGS) $(SH_LOGS)
	@sh tests/support/tally.sh $^

test-c: $(C_LOGS)
	@sh tests/support/tally.sh $^

$(TEST_LIB): $(call objects,$(wildcard tests/support/*.c))

$(BUILD)/tests/%$(EXE): $(BUILD)/obj/tests/%.o $(TEST_LIB) $(TOOL_LIB) $(LIB)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(filter %.a,$^) $(LDLIBS) -o $@

$(BUILD)/logs/%.c.log: $(BUILD)/%$(EXE) FORCE
	@mkdir -p $(@D)
	@echo "test $*.c"
	@$(TEST_ENV) $(RUN) $< >$@ 2>&1; echo "exit $$?" >>$@

$(BUILD)/logs/%.sh.log: %.sh $(PROGRAMS) $(TEST_AIDS) FORCE
	@mkdir -p $(@D)
	@echo "test $<"
	@$(TEST_ENV) sh $< >$@ 2>&1; echo "exit $$?" >>$@
