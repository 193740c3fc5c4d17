# Each tests/fuzz/fuzz_NAME.c is a fuzz target; fuzz.h says what it defines.
#   make fuzz                   builds them all with clang's libFuzzer, under ASan and UBSan
#   make fuzz-NAME SECONDS=60   runs one, and leaves what it finds in $(BUILD)/fuzz/found/
#   make test                   replays seeds, mutations and tests/fuzz/findings/NAME/*, with any compiler

FUZZ_SOURCES := $(sort $(wildcard tests/fuzz/fuzz_*.c))
FUZZ_NAMES := $(FUZZ_SOURCES:tests/fuzz/fuzz_%.c=%)
FUZZ_LOGS := $(patsubst %,$(BUILD)/logs/%.log,$(call only,$(FUZZ_SOURCES)))
FUZZ_BUILD = $(BUILD)/fuzz
FUZZ_CC ?= clang
FUZZ_CFLAGS ?= -O1 -g -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all
FUZZ_MAKE = $(MAKE) BUILD=$(FUZZ_BUILD) CC=$(FUZZ_CC) CFLAGS='$(FUZZ_CFLAGS)' \
    CPPFLAGS='$(CPPFLAGS) -DFUZZ_ENGINE'
SECONDS = 60

# Other decoders, which the libFuzzer builds compare with.
FUZZ_LIBS_inflate = -lz
FUZZ_LIBS_png = -lpng

.PHONY: fuzz $(FUZZ_NAMES:%=fuzz-%)

test test-c: $(FUZZ_LOGS)

$(FUZZ_SOURCES:%.c=$(BUILD)/%$(EXE)): $(call objects,tests/fuzz/harness.c)

$(FUZZ_LOGS): $(BUILD)/logs/tests/fuzz/fuzz_%.c.log: $(BUILD)/tests/fuzz/fuzz_%$(EXE) FORCE
	@mkdir -p $(@D)
	@echo "test tests/fuzz/fuzz_$*.c"
	@$(TEST_ENV) $(RUN) $< $(wildcard tests/fuzz/findings/$*/*) >$@ 2>&1; echo "exit $$?" >>$@

$(FUZZ_NAMES:%=$(BUILD)/fuzz_%): $(BUILD)/fuzz_%: \
        $(call objects,tests/fuzz/fuzz_%.c tests/fuzz/harness.c) $(TEST_LIB) $(TOOL_LIB) $(LIB)
	$(LINK) -fsanitize=fuzzer $^ $(FUZZ_LIBS_$*) $(LDLIBS) -o $@

fuzz:
	+$(FUZZ_MAKE) $(FUZZ_NAMES:%=$(FUZZ_BUILD)/fuzz_%)

$(FUZZ_NAMES:%=fuzz-%): fuzz-%:
	+$(FUZZ_MAKE) $(FUZZ_BUILD)/fuzz_$*
	@mkdir -p $(FUZZ_BUILD)/corpus/$* $(FUZZ_BUILD)/found
	FUZZ_SEEDS=$(FUZZ_BUILD)/corpus/$* $(FUZZ_BUILD)/fuzz_$* -max_total_time=$(SECONDS) \
	    -timeout=20 -artifact_prefix=$(FUZZ_BUILD)/found/$*- $(FUZZ_FLAGS) $(FUZZ_BUILD)/corpus/$*
