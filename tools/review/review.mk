# Embeds the review page in the programs. `make check-page` drives it in two headless browsers, and
# needs node, chromium and firefox-esr. README.md has its options.

REVIEW_PAGE := $(BUILD)/generated/review_page.h

$(REVIEW_PAGE): tools/review/embed.sh $(wildcard tools/review/web/*)
	@mkdir -p $(@D)
	sh tools/review/embed.sh >$@

$(call objects,tools/review/page.c) lint/tools/review/page.c: $(REVIEW_PAGE)

.PHONY: check-page
check-page: $(PROGRAMS) $(BUILD)/tests/aids/checks
	$(TEST_ENV) BROWSERS='$(BROWSERS)' SHOTS='$(SHOTS)' node tests/browser/check_page.js
