AC_PREREQ([2.69])
AC_INIT([Wakelings], [3.0.0], [], [wakelings])
AC_CONFIG_SRCDIR([chapters/course.list])
AC_CONFIG_AUX_DIR([build-aux/automake])
AC_CONFIG_HEADERS([config.h])

dnl Automake starts three processes to make each of some 900 empty dependency files, which doubles
dnl the wait for the first exercise. This comes before its own command, and leaves that nothing to do.
AC_CONFIG_COMMANDS([empty-depfiles], [
  for file in `sed -n 's/^include \(.*\)..DEPDIR.\(.*\.Po\) .*/\1.deps\2/p' Makefile`; do
    test -d "${file%/*}" || mkdir -p "${file%/*}"
    : >>"$file"
  done
])

dnl Automake would reach these through a script, by an absolute path that a moved kit no longer has.
: "${ACLOCAL=aclocal}" "${AUTOCONF=autoconf}" "${AUTOHEADER=autoheader}" "${AUTOMAKE=automake}"
: "${MISSING=true}"

dnl The checks use pattern rules, and add to two of automake's targets.
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects no-define tar-ustar
                  -Wall -Werror -Wno-portability -Wno-override])
AM_SILENT_RULES([yes])

AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--disable-sanitizers], [run the tests without ASan, UBSan and TSan])])
AC_ARG_ENABLE([extras],
  [AS_HELP_STRING([--disable-extras], [use POSIX alone, and none of what Linux adds to it])])
AC_ARG_ENABLE([epoll],
  [AS_HELP_STRING([--disable-epoll], [wait for I/O with poll, even where there is epoll])])

## Tools

dnl Each build has its own -g and -O, so CFLAGS needs none.
: "${CFLAGS=}"
AC_PROG_CC([gcc clang cc])
AC_CHECK_TOOL([AR], [ar], [ar])
AC_CHECK_TOOL([NM], [nm], [nm])
AC_SUBST([RANLIB], [:]) dnl ARFLAGS has ar make the index.
AC_CHECK_PROGS([GDB], [gdb])

dnl The user's flags come last on every command. Those that could change a verdict are for the release
dnl alone: the other builds have their own optimisation, warnings, dialect and instrumentation.
AC_SUBST([RELEASE_CFLAGS], [-O2])
m4_foreach_w([variable], [CPPFLAGS CFLAGS LDFLAGS], [
  other_flags=
  for flag in $variable; do
    AS_CASE([$flag],
      [-W?,*], [other_flags="$other_flags $flag"],
      [-O*|-flto*|-ffat-lto*|-W*|-w|-pedantic*|-ansi|-std=*|-fsanitize*|--coverage],
        [RELEASE_CFLAGS="$RELEASE_CFLAGS $flag"],
      [other_flags="$other_flags $flag"])
  done
  variable=$other_flags
])

dnl WK_TRY(WHAT, FLAGS, TEST, PROGRAM, IF-SO): TEST is AC_COMPILE_IFELSE, AC_LINK_IFELSE or WK_RUN_IFELSE.
AC_DEFUN([WK_TRY], [
  AC_MSG_CHECKING([for $1])
  wk_saved_cflags=$CFLAGS
  CFLAGS="$CFLAGS $2"
  $3([AC_LANG_SOURCE([[$4]])], [AC_MSG_RESULT([yes]); $5], [AC_MSG_RESULT([no])])
  CFLAGS=$wk_saved_cflags
])

dnl Linking is not proof enough: in some containers a sanitizer links, and then dies or hangs.
dnl It runs as a suite would: with nothing preloaded, and leaks left to the lab.
AC_DEFUN([WK_RUN_IFELSE], [AS_IF([test "$cross_compiling" = yes], [$3], [AC_LINK_IFELSE([$1],
  [AS_IF([LD_PRELOAD= ASAN_OPTIONS=detect_leaks=0 \
          $SHELL "$srcdir/build-aux/within" 5 ./conftest$EXEEXT >&AS_MESSAGE_LOG_FD 2>&1],
    [$2], [$3])], [$3])])])

dnl WK_FLAGS(VARIABLE, FLAGS, TEST, [WITH]): sets VARIABLE to FLAGS, if they work beside WITH.
AC_DEFUN([WK_FLAGS], [
  WK_TRY([$2], [-Werror $2 $4], [$3], [int main(void) { return 0; }], [$1="$2"])
  AC_SUBST([$1])
])

dnl pkg-config speaks for the system's compiler, which need not be this one.
PKG_PROG_PKG_CONFIG
AC_SUBST([HAVE_CHECK], [no])
PKG_CHECK_MODULES([CHECK], [check >= 0.13], [
  dnl The loader may not look where that Check was installed.
  for flag in $CHECK_LIBS; do
    AS_CASE([$flag], [-L/*], [CHECK_LIBS="$CHECK_LIBS -Wl,-rpath,${flag@%:@-L}"])
  done
  saved_libs=$LIBS
  LIBS="$CHECK_LIBS $LIBS"
  WK_TRY([a Check that $CC can use], [$CHECK_CFLAGS -pthread], [AC_LINK_IFELSE],
    [@%:@include <check.h>
     int main(void) { return !suite_create(""); }], [HAVE_CHECK=yes])
  LIBS=$saved_libs
  check_cure="a Check built for $CC, named by CHECK_CFLAGS and CHECK_LIBS; or ./configure CC=cc"
], [check_cure=`$SHELL "$srcdir/build-aux/packages" command check`])
AS_IF([test "$HAVE_CHECK" = no], [CHECK_CFLAGS= CHECK_LIBS=])
AM_CONDITIONAL([HAVE_CHECK], [test "$HAVE_CHECK" = yes])

## Flags

dnl -MMD leaves the system's headers out of the dependencies, which halves the time that make takes
dnl to read them. With -fno-inline-atomics gcc makes a call of `done = true`, and so the lab sees it.
AS_CASE([`$CC --version 2>&1`],
  [*clang*], [family=clang OWN_HEADERS_ONLY='-MMD -Qunused-arguments'],
  [family=gcc OWN_HEADERS_ONLY=-MMD VISIBLE_ATOMICS=-fno-inline-atomics allow_fences=-Wno-tsan])
AC_SUBST([OWN_HEADERS_ONLY])
AC_SUBST([VISIBLE_ATOMICS])

dnl The lab itself answers the calls that this flag inserts, so it needs no sanitizer's library.
WK_FLAGS([RACE_FLAGS], [-fsanitize=thread $allow_fences], [AC_COMPILE_IFELSE])
AC_SUBST([RACE_FLAGS_TO_COMPILE], [${RACE_FLAGS:+-Wp,-fsanitize=thread}])

dnl Where the kernel has vm.mmap_rnd_bits=32, a position-independent program may be loaded over the
dnl memory that an older sanitizer counts on, and dies at random.
WK_FLAGS([NO_PIE], [-no-pie], [AC_LINK_IFELSE])

AS_IF([test "$enable_sanitizers" != no], [
  WK_FLAGS([ASAN_FLAGS], [-fsanitize=address,undefined -fno-sanitize-recover=all],
    [WK_RUN_IFELSE], [$NO_PIE])
  WK_FLAGS([TSAN_FLAGS], [-fsanitize=thread $allow_fences], [WK_RUN_IFELSE], [$NO_PIE])
])
AM_CONDITIONAL([HAVE_TSAN], [test -n "$TSAN_FLAGS"])

dnl Linking is a large part of the wait between a save and its verdict. A linker that warns
dnl is passed over: gold complains at length about clang's ASan.
for linker in gold lld; do
  AS_IF([test -z "$FAST_LINKER"],
    [WK_FLAGS([FAST_LINKER], [-fuse-ld=$linker], [WK_RUN_IFELSE],
      [$ASAN_FLAGS $NO_PIE -Wl,--fatal-warnings])])
done

AC_SEARCH_LIBS([pthread_create], [pthread])
AC_SEARCH_LIBS([dlsym], [dl])
AC_SEARCH_LIBS([feraiseexcept], [m]) dnl gcc calls it for arithmetic on an atomic float.

## What the system has beyond POSIX, or beyond the part of POSIX that macOS has

AS_IF([test "$enable_extras" != no], [
  AC_CHECK_HEADERS([linux/futex.h linux/landlock.h linux/membarrier.h mach-o/dyld.h sys/epoll.h sys/eventfd.h
    sys/prctl.h threads.h], [], [], [/* Each stands alone. */])
  AC_CHECK_FUNCS([accept4 dl_iterate_phdr malloc_trim pthread_barrier_init pthread_condattr_setclock
    sched_setaffinity])
  dnl Only marking needs it.
  AC_CHECK_HEADER([seccomp.h], [AC_CHECK_LIB([seccomp], [seccomp_load], [
    AC_SUBST([SECCOMP_LIBS], [-lseccomp])
    AC_DEFINE([HAVE_LIBSECCOMP], [1], [Define to 1 if there is libseccomp.])
  ])], [], [/* It stands alone. */])
])

AS_IF([test "$ac_cv_header_linux_membarrier_h" = yes],
  [AC_DEFINE([HAVE_MEMBARRIER], [1], [Define to 1 if there is a membarrier system call.])])
AS_IF([test "$enable_epoll" != no && test "$ac_cv_header_sys_epoll_h" = yes],
  [have_epoll=yes; AC_DEFINE([HAVE_EPOLL], [1], [Define to 1 to wait for I/O with epoll and eventfd.])])
AM_CONDITIONAL([HAVE_EPOLL], [test "$have_epoll" = yes])

dnl The lab finds the line of a crash with the compiler's unwinder, which musl-gcc cannot link.
AC_CHECK_FUNCS([_Unwind_Backtrace])

dnl If a source of the new Makefile is newer still, make would go on making it for ever.
AC_CONFIG_FILES([Makefile], [
  if find "$srcdir/." -newer Makefile | grep -E '\.(ac|am|m4)$|/local\.mk$|/configure$' >/dev/null; then
    AC_MSG_ERROR([files of the kit are dated in the future. Set the clock, or give them today's date:
    find . -exec touch -c {} + && make clean])
  fi
])
AC_CONFIG_FILES([wakelings.pc:build-aux/wakelings.pc.in
  wakelings-checked.pc:build-aux/wakelings-checked.pc.in
  wakelings-lab.pc:build-aux/wakelings-lab.pc.in])
AC_OUTPUT

dnl Not in AC_CONFIG_FILES, or `make distclean` in the source tree would remove the real ./learn.
AS_IF([test "$srcdir" != .],
  [./config.status --quiet --file=learn:build-aux/learn.in && chmod +x learn])

## The summary

dnl WK_REPORT(WHAT, TEST, IF-PRESENT, WHAT-IS-LOST, CURE): one entry of the summary.
AC_DEFUN([WK_REPORT], [AS_IF([$2],
  [printf '  %-16s %s\n' "$1" "$3"],
  [printf '  %-16s no: %s\n  %-16s cure: %s\n' "$1" "$4" "" "$5"])])

cure() { $SHELL "$srcdir/build-aux/packages" command "$[1]"; }

dnl sanitizer_cure NAME: for one that is switched off, is not installed, or does not start.
sanitizer_cure() {
  if test "$enable_sanitizers" = no; then
    echo "./configure --enable-sanitizers"
  elif test "$cross_compiling" = yes; then
    echo "configure on the machine that will run the tests"
  elif echo 'int main(void) { return 0; }' | $CC -fsanitize=$[1] -xc - -o conftest 2>/dev/null; then
    echo "it links, and does not start here; lift any ulimit -v, or use a newer compiler"
  else
    cure $family-sanitizers
  fi
  rm -f conftest
}

AS_IF([test "$silent" != yes], [
  printf '\n%s\n  %-16s %s\n' "$PACKAGE_STRING" Compiler "$CC"
  WK_REPORT([Check], [test "$HAVE_CHECK" = yes], [yes],
    [the library builds, but no test or exercise can run], [$check_cure])
  WK_REPORT([Data races], [test -n "$RACE_FLAGS"], [yes],
    [the lab will not see them], [a 64-bit gcc or clang, which has -fsanitize=thread])
  WK_REPORT([ASan and UBSan], [test -n "$ASAN_FLAGS"], [yes],
    [some memory errors will go unnoticed], [`sanitizer_cure address,undefined`])
  WK_REPORT([TSan], [test -n "$TSAN_FLAGS"], [yes],
    [make check-tsan is skipped; the course does not need it], [`sanitizer_cure thread`])
  WK_REPORT([Backtraces], [test "$ac_cv_func__Unwind_Backtrace" = yes], [yes],
    [a crash or an endless loop is reported without its line], [./configure CC=gcc])
  WK_REPORT([epoll], [test "$have_epoll" = yes], [yes],
    [I/O waits with poll, which is slower on many sockets], [none is needed for the course])
  AS_IF([test "`uname`" = Linux],
    [WK_REPORT([Fast linker], [test -n "$FAST_LINKER"], [${FAST_LINKER@%:@*=}],
      [each verdict takes a little longer], [`cure lld`])])
  WK_REPORT([gdb], [test -n "$GDB"], [yes], [./learn check --debug needs it], [`cure gdb`])
  WK_REPORT([mdBook], [command -v mdbook >/dev/null], [yes],
    [make html needs it; the Markdown in book/ reads well as it is],
    [conda install -c conda-forge mdbook, or cargo install mdbook])
  printf '\n%s\n' "After a cure, run ./configure again. If it did not help, config.log says why."
  echo "Next: ./learn starts the course, and make check tests the kit."
])
