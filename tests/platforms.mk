# The tests under other compilers, C libraries, CPUs and sanitizers. `make check-NAME` builds in
# $(BUILD)/NAME, with warnings as errors, and takes ONLY=word. tests/README.md says what each needs.
# The C tests hold the goldens and pin hashes of written PNGs, so a pass means the same bytes.
#   OPTIMIZE=-O0   in place of -O2, to compile sooner

OPTIMIZE = -O2
PLATFORM_CFLAGS = $(OPTIMIZE) -Werror
SANITIZER_CFLAGS = -O1 -g -Werror -fno-sanitize-recover=all

# The variables that each is made with.
platform_gcc = CC=gcc
platform_clang = CC=clang
platform_musl = CC=musl-gcc
platform_i686 = CC='i686-linux-gnu-gcc -static' STATIC=
platform_asan = CC=clang CFLAGS='$(SANITIZER_CFLAGS) -fsanitize=address,undefined'
platform_tsan = CC=clang CFLAGS='$(SANITIZER_CFLAGS) -fsanitize=thread'
emulated = CC='$(1)-linux-gnu-gcc -static' STATIC= RUN=qemu-$(1)
platform_aarch64 = $(call emulated,aarch64)
platform_s390x = $(call emulated,s390x)
linked = CC='$(ZIG) cc -target $(1)' AR='$(ZIG) ar' STATIC=
platform_macos-arm64 = $(call linked,aarch64-macos)
platform_macos-x86_64 = $(call linked,x86_64-macos)
platform_freebsd = $(call linked,x86_64-freebsd)
platform_netbsd = $(call linked,x86_64-netbsd)
ZIG = zig

NATIVE_CHECKS = check-gcc check-clang check-musl check-i686 check-asan check-tsan
EMULATED_CHECKS = check-aarch64 check-s390x
MACOS_CHECKS = check-macos-arm64 check-macos-x86_64
LINKED_CHECKS = $(MACOS_CHECKS) check-freebsd check-netbsd
PLATFORM_ARGUMENTS = BUILD=$(BUILD)/$* CFLAGS='$(PLATFORM_CFLAGS)' $(platform_$*)

.PHONY: check-platforms check-linked check-macos test-programs \
    $(NATIVE_CHECKS) $(EMULATED_CHECKS) $(LINKED_CHECKS)

check-platforms: $(NATIVE_CHECKS) $(EMULATED_CHECKS) check-windows

$(NATIVE_CHECKS): check-%:
	$(MAKE) $(PLATFORM_ARGUMENTS) all test

# The shell tests start the programs themselves, with no place for an emulator.
$(EMULATED_CHECKS): check-%:
	$(MAKE) $(PLATFORM_ARGUMENTS) all test-c

# These are compiled and linked, and not run. They need zig 0.15, for those systems' headers.
check-linked: $(LINKED_CHECKS)
check-macos: $(MACOS_CHECKS)

$(LINKED_CHECKS): check-%:
	$(MAKE) $(PLATFORM_ARGUMENTS) all test-programs

test-programs: $(patsubst %.c,$(BUILD)/%$(EXE),$(C_TESTS) $(wildcard tests/fuzz/fuzz_*.c)) $(TEST_AIDS)
