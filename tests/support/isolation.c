/* For tests that use G_TEST_OPTION_ISOLATE_DIRS. GLib leaks the names of each test's folders on
 * purpose. It has no frame pointers, so the leak can be told from ours only with the slower
 * unwinder. */
const char *__asan_default_options(void);      /* NOLINT(bugprone-reserved-identifier) */
const char *__lsan_default_suppressions(void); /* NOLINT(bugprone-reserved-identifier) */

__attribute__((weak)) const char *__asan_default_options(void)
{
    return "fast_unwind_on_malloc=0:malloc_context_size=8";
}

const char *__lsan_default_suppressions(void)
{
    return "leak:g_set_user_dirs";
}
