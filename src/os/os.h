/* For the programs: paths, files, folders, locks, threads and the environment. */
#ifndef GOLDEN_OS_OS_H
#define GOLDEN_OS_OS_H

#include "os/environment.h"
#include "os/folder.h"
#include "os/guard.h"
#include "os/helper.h"
#include "os/pages.h"
#include "os/path.h"
#include "os/thread.h"

#endif
