# `make example` redraws the README's pictures in this folder.

.PHONY: example

example: $(BUILD)/tests/example/example
	$(RUN) $< tests/example

$(BUILD)/logs/tests/cli/test_scenes.sh.log: $(BUILD)/tests/example/example
