/* For the programs: errors, memory, buffers, text and digests. Of the library they include only
 * golden.h, this header, os/os.h and check/check.h. */
#ifndef GOLDEN_BASE_BASE_H
#define GOLDEN_BASE_BASE_H

#include "base/buffer.h"
#include "base/bytes.h"
#include "base/error.h"
#include "base/fault.h"
#include "base/memory.h"
#include "base/sha256.h"
#include "base/text.h"

#endif
