# Suites over real programs, written as golden-run's manual says. Each needs some Debian packages.
#   make check-xvfb      xvfb libxcb1-dev             packets from a service, as frames
#   make check-gtest     cmake g++ libgtest-dev       GoogleTest under ctest -j2, as checks
#   make check-svg       librsvg2-bin                 a matrix of 120 rows
#   make check-sdl       libsdl2-dev                  a BMP file, and PPM on standard output
#   make check-real      all four

REAL_CHECKS = check-xvfb check-gtest check-svg check-sdl

.PHONY: check-real $(REAL_CHECKS)

check-real: $(REAL_CHECKS)

$(REAL_CHECKS): check-%: $(LIB) $(PROGRAMS) $(TEST_AIDS)
	@$(TEST_ENV) sh tests/real/$*.sh
