# `make` builds the library and the programs into $(BUILD); `make test` tests them. Both need only
# a C compiler, GNU Make 3.81 and POSIX utilities. The other targets are in the *.mk files that
# stand beside what they build. V=1 shows the commands.

BUILD ?= build
CFLAGS ?= -O2
WARNINGS = -Wall -Wextra -Wpedantic
INCLUDES = -Iinclude -Isrc -Itools -Itests -I$(BUILD)/generated
COMPILE = $(CC) -std=c11 $(WARNINGS) $(SHAREABLE) $(INCLUDES) $(CPPFLAGS) $(CFLAGS)
LINK = $(CC) $(CFLAGS) $(LDFLAGS)

ifneq ($(filter mingw% windows,$(subst -, ,$(shell $(CC) -dumpmachine 2>/dev/null))),)
EXE = .exe
STATIC =
else
LDLIBS += -pthread
# The archive may go into a shared object, which should then export only what golden.h declares.
SHAREABLE = -fPIC -fvisibility=hidden
endif

objects = $(patsubst %.c,$(BUILD)/obj/%.o,$(1))

LIB_SOURCES := $(sort $(wildcard src/*/*.c))
LIB ?= $(BUILD)/libgolden.a

# Each folder of tools/ with a main.c is a program. The other folders are what programs share.
PROGRAM_NAMES := $(patsubst tools/%/main.c,%,$(wildcard tools/*/main.c))
PROGRAMS := $(PROGRAM_NAMES:%=$(BUILD)/%$(EXE))
TOOL_SOURCES := $(sort \
    $(filter-out $(addprefix tools/,$(addsuffix /%,$(PROGRAM_NAMES))),$(wildcard tools/*/*.c)))
TOOL_LIB := $(BUILD)/libtool.a

.PHONY: all clean FORCE
.SECONDARY:
.DELETE_ON_ERROR:

ifneq ($(V),1)
.SILENT:
MAKEFLAGS += --no-print-directory
endif

all: $(LIB) $(PROGRAMS)

# Changes when the compiler or a flag does, so that no object outlives the flags that made it.
$(BUILD)/flags: FORCE
	@mkdir -p $(@D)
	@echo '$(subst ','\'',$(COMPILE) $(LINK) $(STATIC) $(LDLIBS))' >$@.new
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/libgolden.a: $(call objects,$(LIB_SOURCES))
$(TOOL_LIB): $(call objects,$(TOOL_SOURCES))
$(BUILD)/%.a:
	@rm -f $@
	$(AR) rcs $@ $^
	@echo "built $@"

# Loading libc takes a third of the time of a small comparison, so pngdiff is linked statically
# wherever that gives a program that runs. `make STATIC=` leaves it dynamic.
STATIC ?= $(if $(findstring -fsanitize,$(LINK)),,-static-pie)
link = $(LINK) $^ $(LDLIBS) -o $@
link_static = $(link).static $(STATIC) && $@.static --version && rm -f $@ && cp $@.static $@
link_pngdiff = $(if $(STATIC),($(link_static)) >/dev/null 2>&1 ||) $(link) && rm -f $@.static

define program_rule
$(BUILD)/$(1)$(EXE): $(call objects,$(wildcard tools/$(1)/*.c)) $(TOOL_LIB) $(LIB)
	$$(if $$(link_$(1)),$$(link_$(1)),$$(link))
	@echo "built $$@"
endef
$(foreach name,$(PROGRAM_NAMES),$(eval $(call program_rule,$(name))))

clean:
	rm -rf $(BUILD)

include tests/tests.mk tests/lint.mk
include $(filter-out tests/tests.mk tests/lint.mk,$(sort $(wildcard */*.mk */*/*.mk)))
-include $(wildcard $(BUILD)/obj/*/*.d $(BUILD)/obj/*/*/*.d)
