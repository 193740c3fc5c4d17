# The scene program. Plain `make` builds it, since golden.conf names it as the renderer.

SCENES := $(BUILD)/scenes$(EXE)

all: $(SCENES)

$(SCENES): $(call objects,goldens/main.c goldens/scenes.c) $(LIB)
	$(LINK) $^ $(LDLIBS) -o $@

$(BUILD)/tests/unit/test_goldens$(EXE): $(call objects,goldens/scenes.c)
$(BUILD)/logs/tests/cli/test_scenes.sh.log: $(SCENES)
