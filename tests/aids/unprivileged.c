/* Runs a command as a user who is not root, to whom permissions apply.
 *
 *     unprivileged COMMAND...
 */
#include "base/platform.h"

#include <unistd.h>

enum {
    NOBODY = 65534,
    EXIT_BROKEN = 99
};

int main(int argc, char **argv) {
    if (argc > 1 && (geteuid() != 0 || (setgid(NOBODY) == 0 && setuid(NOBODY) == 0)))
        execvp(argv[1], argv + 1);
    return EXIT_BROKEN;
}
