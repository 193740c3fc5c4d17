# golden-run beside other people's tools.
#   make check-reports   prove, xmllint and Python's json read the reports
#   make check-ctest     CMake and CTest run the registration that the manual shows
#   make bench-suite     its cost beside xargs -P and pngdiff; a plain `make bench` runs it

.PHONY: check-reports check-ctest bench-suite

check-reports: $(BUILD)/golden-run $(TEST_AIDS)
	@$(TEST_ENV) sh tests/suite/parsers.sh

check-ctest: $(BUILD)/golden-run $(TEST_AIDS)
	@$(TEST_ENV) sh tests/suite/ctest.sh

$(BUILD)/tests/bench/suite: $(call objects,tests/bench/suite.c tests/bench/measure.c) \
        $(TOOL_LIB) $(LIB)
	@mkdir -p $(@D)
	$(LINK) $^ $(LDLIBS) -lm -o $@

# Under `make -j bench`, nothing may still be compiling while this is timed.
bench-suite: $(BUILD)/golden-run $(BUILD)/pngdiff $(BUILD)/tests/bench/suite \
        | $(if $(filter bench,$(MAKECMDGOALS)),bench-programs)
	@rm -rf $(BUILD)/bench-suite
	@$(BUILD)/tests/bench/suite '$(abspath $(BUILD))/golden-run' '$(abspath $(BUILD))/pngdiff' \
	    goldens/chart.png '$(abspath $(BUILD))/bench-suite'; \
	    status=$$?; rm -rf $(BUILD)/bench-suite; exit $$status

ifeq ($(SECTION)$(FOLDER)$(ONLY),)
bench: bench-suite
endif
