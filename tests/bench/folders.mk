# `make bench-folders` times pngdiff on a folder against a re-encoded copy, beside odiff run once
# for each file if odiff is on the PATH. FOLDER=dir names the folder; without it, one is generated.
# A whole `make bench` starts with it, once all is built, so that nothing runs beside it.

.PHONY: bench-folders

ifeq ($(SECTION)$(ONLY),)
bench: bench-folders
endif

bench-programs: $(BENCH_DIR)/folders

bench-folders: bench-programs
	@rm -rf $(BENCH_DIR)/folder
	@$(BENCH_DIR)/folders $(BUILD)/pngdiff $(BENCH_DIR)/folder $(if $(FOLDER),$(call quoted,$(FOLDER)))

$(BENCH_DIR)/folders: $(call objects,tests/bench/folders.c) $(BENCH_COMMON) $(TEST_LIB) $(LIB)
	$(BENCH_LINK)
