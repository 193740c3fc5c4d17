# `make lint` runs clang-format, clang-tidy, and gcc and clang with strict warnings as errors, on
# all code. FILES="a.c b.h" narrows it. `make format` rewrites the same files.
# Nearly all of the time goes to clang-tidy's analyzer. LINT_STEPS bounds its search of a function;
# clang's own 225000 looks further, and takes several times as long.

FILES ?= $(sort $(wildcard include/*.h goldens/*.[ch] src/*/*.[ch] tools/*/*.[ch] tests/*/*.[ch]))
STRICT = -std=c11 -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wstrict-prototypes \
    -Wmissing-prototypes -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla -Werror
LINT_STEPS = 15000
LINT_TARGETS := $(addprefix lint/,$(filter %.c,$(FILES)))

.PHONY: lint lint-format format $(LINT_TARGETS)

lint: lint-format $(LINT_TARGETS)

lint-format:
	@clang-format --dry-run --Werror $(FILES)

format:
	@clang-format -i $(FILES)

$(LINT_TARGETS): lint/%:
	@echo "lint $*"
	@gcc $(STRICT) $(INCLUDES) $(LINT_FLAGS) -fsyntax-only $*
	@clang $(STRICT) $(INCLUDES) $(LINT_FLAGS) -fsyntax-only $*
	@clang-tidy --quiet $* -- -std=c11 $(INCLUDES) $(LINT_FLAGS) -fno-caret-diagnostics \
	    -Xclang -analyzer-config -Xclang max-nodes=$(LINT_STEPS)
