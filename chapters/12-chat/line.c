#include "12-chat/line.h"

#include <wakelings/memory.h>

ChatLine chat_line_new(const char *bytes, size_t size) {
    ChatText *text = wk_alloc(sizeof *text + size + sizeof "\n");
    *text = (ChatText){.owners = 1, .size = size + 1};
    memcpy(text->bytes, bytes, size);
    memcpy(text->bytes + size, "\n", sizeof "\n");
    return (ChatLine){.text = text};
}

ChatLine chat_line_copy(const ChatLine *line) {
    line->text->owners++;
    return *line;
}

void chat_line_drop(ChatLine *line) {
    if (--line->text->owners == 0) wk_free(line->text);
}
