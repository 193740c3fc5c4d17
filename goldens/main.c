/* The scene program, which checks, lists or renders the project's own scenes. */
#include "scenes.h"

int main(int argc, char **argv) {
    return golden_scenes_main(scenes, nscenes, argc, argv);
}
