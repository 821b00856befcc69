AC_PREREQ([2.69])
AC_INIT([Wakelings], [1.0.0], [], [wakelings])
AC_CONFIG_SRCDIR([chapters/course.list])
AC_CONFIG_AUX_DIR([build-aux/automake])
dnl The makefiles find sources by pattern, which takes GNU make, and override check-TESTS.
AM_INIT_AUTOMAKE([1.14 foreign no-define no-dependencies tar-ustar
                  -Wall -Werror -Wno-portability -Wno-override])
AM_SILENT_RULES([yes])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--disable-sanitizers], [run the tests without ASan, UBSan and TSan])])
AC_ARG_ENABLE([epoll],
  [AS_HELP_STRING([--disable-epoll], [leave out I/O, and the chapters that need it])])

AC_PROG_CC([gcc clang cc])
AC_CHECK_TOOL([AR], [ar], [ar])
AC_CHECK_PROGS([TIMEOUT], [timeout gtimeout])
AC_CHECK_PROGS([GDB], [gdb])
PKG_PROG_PKG_CONFIG
PKG_CHECK_MODULES([CHECK], [check >= 0.12], [HAVE_CHECK=yes], [HAVE_CHECK=no])
AC_SUBST([HAVE_CHECK])

dnl WK_TRY_FLAGS(WHAT, VARIABLE, FLAGS, [MORE]): sets VARIABLE to FLAGS if a program built with both runs.
dnl Linking is not proof enough: in some containers a sanitizer links, and then cannot start.
AC_DEFUN([WK_TRY_FLAGS], [
  AC_MSG_CHECKING([whether $1 works])
  wk_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS -Werror $3 $4"
  AC_RUN_IFELSE([AC_LANG_SOURCE([[int main(void) { return 0; }]])],
    [$2="$3"; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])], [AC_MSG_RESULT([cannot tell])])
  CFLAGS=$wk_saved_cflags
  AC_SUBST([$2])
])

AS_IF([test "$enable_sanitizers" != no], [
  WK_TRY_FLAGS([ASan with UBSan], [ASAN_FLAGS],
    [-fsanitize=address,undefined -fno-sanitize-recover=all])
  WK_TRY_FLAGS([TSan], [TSAN_FLAGS], [-fsanitize=thread])
])

dnl With this, gcc makes a call of `done = true` on an atomic, and so the lab sees it.
WK_TRY_FLAGS([-fno-inline-atomics], [VISIBLE_ATOMICS], [-fno-inline-atomics])

dnl Linking is a large part of the wait between a save and its verdict. A linker that warns
dnl is passed over: gold complains at length about clang's ASan.
for linker in gold lld; do
  AS_IF([test -z "$FAST_LINKER"],
    [WK_TRY_FLAGS([the $linker linker], [FAST_LINKER], [-fuse-ld=$linker],
      [$ASAN_FLAGS -Wl,--fatal-warnings])])
done

dnl The lab finds the line of a crash with the compiler's unwinder, which musl-gcc cannot link.
AC_CHECK_FUNC([_Unwind_Backtrace], [], [AC_SUBST([UNWINDER_FLAGS], [-DLAB_NO_UNWINDER])])

HAVE_EPOLL=no
AS_IF([test "$enable_epoll" != no], [AC_CHECK_FUNC([epoll_create1], [HAVE_EPOLL=yes])])
AC_SUBST([HAVE_EPOLL])

AC_SUBST([JOBS], [`getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2`])

AC_CONFIG_FILES([Makefile wakelings.pc:build-aux/wakelings.pc.in])
AC_OUTPUT

dnl Not in AC_CONFIG_FILES, or `make distclean` in the source tree would remove the real ./learn.
AS_IF([test "$srcdir" != .],
  [./config.status --quiet --file=learn:build-aux/learn.in && chmod +x learn])

dnl WK_REPORT(WHAT, TEST, IF-PRESENT, WHAT-IS-LOST, CURE): one entry of the summary.
AC_DEFUN([WK_REPORT], [AS_IF([$2],
  [printf '  %-16s %s\n' "$1" "$3"],
  [printf '  %-16s no: %s\n  %-16s cure: %s\n' "$1" "$4" "" "$5"])])

cure() { $SHELL "$srcdir/build-aux/packages" command "$[1]"; }
AS_CASE([$enable_sanitizers:`$CC --version 2>&1`],
  [no:*], [sanitizer_cure="./configure --enable-sanitizers"],
  [*clang*], [sanitizer_cure="`cure clang-runtime`"],
  [sanitizer_cure="gcc or clang on glibc, which has them: ./configure CC=gcc"])

AS_IF([test "$silent" != yes], [
  printf '\n%s\n  %-16s %s\n' "$PACKAGE_STRING" Compiler "$CC"
  WK_REPORT([Check], [test "$HAVE_CHECK" = yes], [yes],
    [the library builds, but no test or exercise can run], [`cure check`])
  WK_REPORT([ASan and UBSan], [test -n "$ASAN_FLAGS"], [yes],
    [some memory errors will go unnoticed], [$sanitizer_cure])
  WK_REPORT([TSan], [test -n "$TSAN_FLAGS"], [yes],
    [make check-tsan is skipped; the course does not need it], [$sanitizer_cure])
  WK_REPORT([Backtraces], [test -z "$UNWINDER_FLAGS"], [yes],
    [a crash or an endless loop is reported without its line], [./configure CC=gcc])
  WK_REPORT([epoll], [test "$HAVE_EPOLL" = yes], [yes],
    [I/O and chapters 10 to 13 are left out], [configure on Linux, without --disable-epoll])
  WK_REPORT([Fast linker], [test -n "$FAST_LINKER"], [${FAST_LINKER@%:@*=}],
    [each verdict takes a little longer], [`cure lld`])
  WK_REPORT([gdb], [test -n "$GDB"], [yes], [./learn check --debug needs it], [`cure gdb`])
  WK_REPORT([mdBook], [command -v mdbook >/dev/null], [yes],
    [make html needs it; the Markdown in book/ reads well as it is],
    [conda install -c conda-forge mdbook, or cargo install mdbook])
  printf '\n%s\n' "After a cure, run ./configure again. If it did not help, config.log says why."
  echo "Next: ./learn starts the course, and make check tests everything."
])
