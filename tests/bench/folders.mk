# `make bench-folders` times pngdiff on a folder against a re-encoded copy, beside odiff run once
# for each file if odiff is on the PATH. FOLDER=dir names the folder; without it, one is generated.

.PHONY: bench-folders

bench-folders: $(BUILD)/pngdiff $(BUILD)/tests/bench/folders
	@rm -rf $(BUILD)/bench-folders
	@$(BUILD)/tests/bench/folders $(BUILD)/pngdiff $(BUILD)/bench-folders \
	    $(if $(FOLDER),$(call quoted,$(FOLDER)))
