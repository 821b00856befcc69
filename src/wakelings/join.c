#include <wakelings/async.h>
#include <wakelings/join.h>

bool wk_join_step(WkJoinProgress *progress, WkFuture *left, WkFuture *right, WkContext *cx) {
    if (!progress->left_done) progress->left_done = wk_await(left, cx, WK_HERE);
    if (!progress->right_done) progress->right_done = wk_await(right, cx, WK_HERE);
    return progress->left_done && progress->right_done;
}

static void abandon(WkFuture *side, bool done) {
    if (done) {
        wk_discard(side);
    } else {
        wk_drop(side);
    }
}

void wk_join_cancel(WkJoinProgress progress, WkFuture *left, WkFuture *right) {
    if (progress.left_done && progress.right_done) return;
    abandon(left, progress.left_done);
    abandon(right, progress.right_done);
}
