# `make bench` measures the library and pngdiff beside the peers that are installed.
#   FOLDER=dir        your PNG files, in place of the generated scenes
#   SECTION='a b'     only these sections; README.md lists them
#   ONLY=word         only the files whose name contains the word

BENCH_DIR = $(BUILD)/bench
BENCH_COMMON = $(call objects,tests/bench/measure.c tests/bench/peers.c)
BENCH_PEERS = $(shell cat $(BENCH_DIR)/peers)
BENCH_FLAGS = $(addprefix -DBENCH_WITH_,$(BENCH_PEERS))
BENCH_LINK = $(LINK) $^ $(addprefix -l,$(BENCH_PEERS)) $(LDLIBS) -lm -o $@

.PHONY: bench bench-programs

bench-programs: $(BUILD)/pngdiff $(BENCH_DIR)/bench $(BENCH_DIR)/generated

bench: bench-programs
	@$(BENCH_DIR)/bench $(BUILD)/pngdiff $(BENCH_DIR) "$(or $(FOLDER),$(BENCH_DIR)/scenes)" \
	    "$(ONLY)" $(SECTION)

# The libraries that compile and link here. The file changes only when the list does.
$(BENCH_DIR)/peers: FORCE
	@mkdir -p $(@D)
	@for peer in libdeflate spng png; do \
	    printf '#include <%s.h>\nint main(void) { return 0; }\n' $$peer | \
	    $(LINK) $(CPPFLAGS) -x c - -l$${peer#lib} -o $@.probe 2>/dev/null && echo $${peer#lib}; \
	done >$@.new; rm -f $@.probe
	@if cmp -s $@.new $@; then rm $@.new; else mv $@.new $@; fi

$(call objects,tests/bench/peers.c): tests/bench/peers.c $(BENCH_DIR)/peers $(BUILD)/flags
	@mkdir -p $(@D)
	$(COMPILE) $(BENCH_FLAGS) -MMD -MP -c $< -o $@

lint/tests/bench/peers.c: $(BENCH_DIR)/peers
lint/tests/bench/peers.c: LINT_FLAGS += $(BENCH_FLAGS)

$(BENCH_DIR)/bench: $(call objects,$(patsubst %,tests/bench/%.c,bench processes reading writing)) \
        $(BENCH_COMMON) $(TEST_LIB) $(TOOL_LIB) $(LIB)
	$(BENCH_LINK)

$(BENCH_DIR)/generate: $(call objects,tests/bench/generate.c) $(BENCH_COMMON) $(TEST_LIB) $(LIB)
	$(BENCH_LINK)

# A change to the library alone does not draw the scenes again.
$(BENCH_DIR)/generated: tests/bench/generate.c tests/support/pictures.c $(BENCH_DIR)/peers \
        | $(BENCH_DIR)/generate
	$(BENCH_DIR)/generate $(BENCH_DIR)
	@touch $@
