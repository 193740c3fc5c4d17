# A tests/faults/test_*.c is linked with the files that hold the seam of src/base/fault.h, compiled
# again with the seam in place. They come before the libraries, and so stand in for the usual objects.

FAULT_SOURCES := $(shell grep -l -w GOLDEN_FAULT src/*/*.c)

$(BUILD)/obj/faults/%.o: src/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -DGOLDEN_FAULTS -MMD -MP -c $< -o $@

$(patsubst %.c,$(BUILD)/%$(EXE),$(wildcard tests/faults/test_*.c)): \
    $(FAULT_SOURCES:src/%.c=$(BUILD)/obj/faults/%.o) $(call objects,tests/faults/injector.c)

# `make check-faults` runs tests/faults/sweep_*.sh, which fail each call of a whole program in turn.
# It needs no more than `make test` does, and takes ONLY=word too. The programs are linked in the
# same way, into $(BUILD)/faults, and their blocks are counted, to find leaks without a sanitizer.

FAULT_PROGRAMS := $(addprefix $(BUILD)/faults/,$(PROGRAM_NAMES) checker)
FAULT_LOGS := $(patsubst %,$(BUILD)/logs/%.log,$(call only,$(wildcard tests/faults/sweep_*.sh)))

$(BUILD)/obj/faults/counted_memory.o: src/base/memory.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -DGOLDEN_FAULTS -Dmalloc=fault_malloc -Dfree=fault_free -MMD -MP -c $< -o $@

$(foreach name,$(PROGRAM_NAMES),\
    $(eval $(BUILD)/faults/$(name): $(call objects,$(wildcard tools/$(name)/*.c))))
$(BUILD)/faults/checker: $(call objects,tests/aids/checker.c)

$(FAULT_PROGRAMS): $(filter-out %/base/memory.o,$(FAULT_SOURCES:src/%.c=$(BUILD)/obj/faults/%.o)) \
        $(BUILD)/obj/faults/counted_memory.o $(call objects,tests/faults/program_injector.c) \
        $(TOOL_LIB) $(LIB)
	@mkdir -p $(@D)
	$(LINK) $(filter %.o,$^) $(filter %.a,$^) $(LDLIBS) -o $@

# The programs have calls that can fail in tools/os too.
$(BUILD)/obj/faults/tools/%.o: tools/os/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -DGOLDEN_FAULTS -MMD -MP -c $< -o $@

$(FAULT_PROGRAMS): \
    $(patsubst tools/os/%.c,$(BUILD)/obj/faults/tools/%.o,$(shell grep -l -w GOLDEN_FAULT tools/os/*.c))

$(FAULT_LOGS): $(FAULT_PROGRAMS)

.PHONY: check-faults
check-faults: $(FAULT_LOGS)
	@sh tests/support/tally.sh $^
