/* For the programs: a frame's trial, its report, and the results folder. */
#ifndef GOLDEN_CHECK_CHECK_H
#define GOLDEN_CHECK_CHECK_H

#include "check/deposit.h"
#include "check/settings.h"
#include "check/trial.h"
#include "compare/option.h"
#include "hex/hex.h"
#include "input/input.h"
#include "report/outcome.h"
#include "report/report.h"
#include "results/accept.h"
#include "results/claim.h"
#include "results/results.h"

#endif
