# A tests/faults/test_*.c is linked with the files that hold the seam of src/base/fault.h, compiled
# again with the seam in place. They come before the libraries, and so stand in for their twins.

FAULT_SOURCES := $(shell grep -l -w GOLDEN_FAULT src/*/*.c)

$(BUILD)/obj/faults/%.o: src/%.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -DGOLDEN_FAULTS -MMD -MP -c $< -o $@

$(patsubst %.c,$(BUILD)/%,$(wildcard tests/faults/test_*.c)): \
    $(FAULT_SOURCES:src/%.c=$(BUILD)/obj/faults/%.o) $(call objects,tests/faults/injector.c)
