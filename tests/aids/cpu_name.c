/* Prints the code path that the library chooses. */
#include "golden.h"

#include <stdio.h>

int main(void) {
    return puts(golden_cpu_name()) < 0;
}
