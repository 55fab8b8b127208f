// Frames of C for an exception to pass.

#ifdef CLEANUP
static void count(int **Cleaned) { ++**Cleaned; }

int callBackWithCleanup(void (*Function)(void), int *Cleaned) {
  int *Counter __attribute__((cleanup(count), unused)) = Cleaned;
  Function();
  return 1;
}
#else
int callBack(void (*Function)(void)) {
  Function();
  return 1;
}
#endif
