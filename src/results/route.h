/* The one command that accepts a failure. Its route is the flags that make golden-update write the
 * golden that was compared. A record keeps the route, so the review page gives the same command. */
#ifndef GOLDEN_RESULTS_ROUTE_H
#define GOLDEN_RESULTS_ROUTE_H

#include "base/buffer.h"

#ifndef GOLDEN_NO_POSIX

/* Words, each with a NUL after it. A zeroed route is empty: golden-update finds the manifest. */
typedef struct golden_route {
    golden_buffer given;
    /* The same for a results folder, which may be opened on another machine, and so holds no
     * absolute path. */
    golden_buffer portable;
    const char *variant; /* for a command that finds none in a record; may be null */
} golden_route;

/* Adds a flag and its value, which may be null. `base` is the folder from which golden-update takes
 * the value if it is a relative path: null for the working folder. */
void golden_route_add(golden_route *route, const char *flag, const char *value, const char *base);

/* The route to goldens that lie in a folder under their names, whatever a manifest says. */
void golden_route_to_folder(golden_route *route, const char *goldens);

void golden_route_free(golden_route *route);

/* Appends "golden-update --from FOLDER ROUTE NAME", quoted for the shell in use. `folder` and
 * `name` may be null, and are then left out. */
void golden_put_accept_command(golden_buffer *out, const char *folder, const golden_route *route,
                               const char *name);

#endif
#endif
