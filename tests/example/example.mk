# `make example` redraws the README's pictures in this folder.

.PHONY: example

example: $(BUILD)/tests/example/example
	$(RUN) $< tests/example
