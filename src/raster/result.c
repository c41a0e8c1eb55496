#include "picogame/base.h"

const char *pg_result_text(pg_result result) {
#define TEXT(name, text) text "\0"
    static const char texts[] = PG_RESULTS(TEXT) "unknown error";
    const char *text = texts;
    for (unsigned i = 0; i < (unsigned)result && i <= PG_ERR_ABORTED; i++) {
        while (*text++) {
        }
    }
    return text;
}
