/* ---- Checks against named goldens ------------------------------------------------------------ */

#ifndef GOLDEN_NO_POSIX
/* Compares a frame with $GOLDEN_DIR/NAME.png. A failure is printed to stderr and fills
 * $GOLDEN_OUT. */
bool golden_check(const char *name, golden_frame frame, const golden_options *options);
#endif
