# `make check-writer` has two decoders that are not ours read what our writers write: pngcheck, and
# Python's zlib, whose pixels must be the ones that were written. It needs pngcheck and python3.

WRITER_SAMPLES = $(BUILD)/writer-samples

.PHONY: check-writer

check-writer: $(BUILD)/tests/writer/write_samples
	@rm -rf $(WRITER_SAMPLES) && mkdir $(WRITER_SAMPLES)
	$(RUN) $< $(WRITER_SAMPLES)
	pngcheck -q $(WRITER_SAMPLES)/*.png
	python3 tests/writer/check_writer.py $(WRITER_SAMPLES)
