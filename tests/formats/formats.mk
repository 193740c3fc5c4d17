# Files and framebuffers from the programs and libraries that make them. Each needs Debian packages.
#   make check-converters   netpbm imagemagick    the files that they write
#   make check-gimp         gimp                  the files that it exports
#   make check-cairo        libcairo2-dev         each of these holds the table in golden.h
#   make check-sdl-formats  libsdl2-dev           against the library's own conversion
#   make check-opengl       libosmesa6-dev
#   make check-qt           g++ pkg-config qtbase5-dev
#   make check-formats      all but GIMP

FORMAT_CHECKS = check-cairo check-sdl-formats check-opengl check-qt

.PHONY: check-formats check-converters check-gimp $(FORMAT_CHECKS)

check-formats: check-converters $(FORMAT_CHECKS)

check-converters check-gimp: check-%: $(BUILD)/pngdiff
	@$(TEST_ENV) sh tests/formats/$*.sh

$(FORMAT_CHECKS): check-%: $(BUILD)/formats/%
	@$<

FORMAT_LIBS_cairo = -lcairo
FORMAT_LIBS_sdl-formats = -lSDL2
FORMAT_LIBS_opengl = -lOSMesa

$(BUILD)/formats/%: tests/formats/%.c tests/formats/formats.h $(LIB)
	@mkdir -p $(@D)
	$(COMPILE) $< $(LIB) $(FORMAT_LIBS_$*) $(LDFLAGS) $(LDLIBS) -o $@

$(BUILD)/formats/qt: tests/formats/qt.cpp tests/formats/formats.h $(LIB)
	@mkdir -p $(@D)
	$(CXX) -fPIC -Iinclude -Itests $< $(LIB) $$(pkg-config --cflags --libs Qt5Gui) $(CFLAGS) \
	    $(LDFLAGS) $(LDLIBS) -o $@
