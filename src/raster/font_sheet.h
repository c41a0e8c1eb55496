// The drawings of the built-in font, for font.c. Each is five pixels wide, in a cell of 6 by 12:
// three rows for a capital's accent, seven down to the baseline, and two below it.
#ifndef PICOGAME_FONT_SHEET_H
#define PICOGAME_FONT_SHEET_H

#include <stdint.h>

enum { ACCENT_ROWS = 3, LETTER_ROWS = 9, GLYPH_BITS = 5, BAND_GLYPHS = 8, BAND_BYTES = 5 };

// clang-format off
enum {
    INK_____, INK____X, INK___X_, INK___XX, INK__X__, INK__X_X, INK__XX_, INK__XXX,
    INK_X___, INK_X__X, INK_X_X_, INK_X_XX, INK_XX__, INK_XX_X, INK_XXX_, INK_XXXX,
    INKX____, INKX___X, INKX__X_, INKX__XX, INKX_X__, INKX_X_X, INKX_XX_, INKX_XXX,
    INKXX___, INKXX__X, INKXX_X_, INKXX_XX, INKXXX__, INKXXX_X, INKXXXX_, INKXXXXX,
};

// A band's row is eight glyphs of five bits.
#define PACK(a, b, c, d, e, f, g, h) \
    {(uint8_t)((a) << 3 | (b) >> 2), (uint8_t)((b) << 6 | (c) << 1 | (d) >> 4), \
     (uint8_t)((d) << 4 | (e) >> 1), (uint8_t)((e) << 7 | (f) << 2 | (g) >> 3), \
     (uint8_t)((g) << 5 | (h))}
#define ROW(a, b, c, d, e, f, g, h) \
    PACK(INK##a, INK##b, INK##c, INK##d, INK##e, INK##f, INK##g, INK##h)

// Printable ASCII, and then the characters of `others`.
static const uint8_t sheet[][LETTER_ROWS][BAND_BYTES] = {
    {
        ROW(_____, __X__, _X_X_, _X_X_, __X__, XX__X, _XX__, __X__),
        ROW(_____, __X__, _X_X_, _X_X_, _XXXX, XX__X, X__X_, __X__),
        ROW(_____, __X__, _X_X_, XXXXX, X_X__, ___X_, X__X_, __X__),
        ROW(_____, __X__, _____, _X_X_, _XXX_, __X__, _XX__, _____),
        ROW(_____, __X__, _____, XXXXX, __X_X, _X___, X_X_X, _____),
        ROW(_____, _____, _____, _X_X_, __X_X, X__XX, X__X_, _____),
        ROW(_____, __X__, _____, _X_X_, XXXX_, X__XX, _XX_X, _____),
        ROW(_____, _____, _____, _____, __X__, _____, _____, _____),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(___X_, _X___, _____, _____, _____, _____, _____, ____X),
        ROW(__X__, __X__, __X__, __X__, _____, _____, _____, ____X),
        ROW(_X___, ___X_, X_X_X, __X__, _____, _____, _____, ___X_),
        ROW(_X___, ___X_, _XXX_, XXXXX, _____, XXXXX, _____, ___X_),
        ROW(_X___, ___X_, X_X_X, __X__, _____, _____, _____, __X__),
        ROW(_X___, ___X_, __X__, __X__, _XX__, _____, _XX__, __X__),
        ROW(__X__, __X__, _____, _____, _XX__, _____, _XX__, _X___),
        ROW(___X_, _X___, _____, _____, __X__, _____, _____, _X___),
        ROW(_____, _____, _____, _____, _X___, _____, _____, _____),
    }, {
        ROW(_XXX_, __X__, _XXX_, _XXX_, ___X_, XXXXX, _XXX_, XXXXX),
        ROW(X___X, _XX__, X___X, X___X, __XX_, X____, X____, ____X),
        ROW(X__XX, X_X__, ____X, ____X, _X_X_, XXXX_, X____, ___X_),
        ROW(X_X_X, __X__, __XX_, __XX_, X__X_, ____X, XXXX_, ___X_),
        ROW(XX__X, __X__, _X___, ____X, XXXXX, ____X, X___X, __X__),
        ROW(X___X, __X__, X____, X___X, ___X_, X___X, X___X, __X__),
        ROW(_XXX_, XXXXX, XXXXX, _XXX_, ___X_, _XXX_, _XXX_, __X__),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(_XXX_, _XXX_, _____, _____, ____X, _____, X____, _XXX_),
        ROW(X___X, X___X, _XX__, _XX__, ___X_, _____, _X___, X___X),
        ROW(X___X, X___X, _XX__, _XX__, __X__, XXXXX, __X__, ____X),
        ROW(_XXX_, _XXXX, _____, _____, _X___, _____, ___X_, __XX_),
        ROW(X___X, ____X, _____, _____, __X__, XXXXX, __X__, __X__),
        ROW(X___X, ____X, _XX__, _XX__, ___X_, _____, _X___, _____),
        ROW(_XXX_, _XXX_, _XX__, _XX__, ____X, _____, X____, __X__),
        ROW(_____, _____, _____, __X__, _____, _____, _____, _____),
        ROW(_____, _____, _____, _X___, _____, _____, _____, _____),
    }, {
        ROW(_XXX_, _XXX_, XXXX_, _XXX_, XXXX_, XXXXX, XXXXX, _XXX_),
        ROW(X___X, X___X, X___X, X___X, X___X, X____, X____, X___X),
        ROW(X__XX, X___X, X___X, X____, X___X, X____, X____, X____),
        ROW(X_X_X, X___X, XXXX_, X____, X___X, XXXX_, XXXX_, X__XX),
        ROW(X_X_X, XXXXX, X___X, X____, X___X, X____, X____, X___X),
        ROW(X__XX, X___X, X___X, X___X, X___X, X____, X____, X___X),
        ROW(X____, X___X, XXXX_, _XXX_, XXXX_, XXXXX, X____, _XXXX),
        ROW(_XXXX, _____, _____, _____, _____, _____, _____, _____),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(X___X, _XXX_, __XXX, X___X, X____, X___X, X___X, _XXX_),
        ROW(X___X, __X__, ____X, X__X_, X____, XX_XX, XX__X, X___X),
        ROW(X___X, __X__, ____X, X_X__, X____, X_X_X, XX__X, X___X),
        ROW(XXXXX, __X__, ____X, XXX__, X____, X_X_X, X_X_X, X___X),
        ROW(X___X, __X__, X___X, X__X_, X____, X___X, X__XX, X___X),
        ROW(X___X, __X__, X___X, X___X, X____, X___X, X__XX, X___X),
        ROW(X___X, _XXX_, _XXX_, X___X, XXXXX, X___X, X___X, _XXX_),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(XXXX_, _XXX_, XXXX_, _XXX_, XXXXX, X___X, X___X, X___X),
        ROW(X___X, X___X, X___X, X___X, __X__, X___X, X___X, X___X),
        ROW(X___X, X___X, X___X, X____, __X__, X___X, X___X, X___X),
        ROW(X___X, X___X, XXXX_, _XXX_, __X__, X___X, _X_X_, X_X_X),
        ROW(XXXX_, X___X, X__X_, ____X, __X__, X___X, _X_X_, X_X_X),
        ROW(X____, X_X_X, X___X, X___X, __X__, X___X, __X__, XX_XX),
        ROW(X____, _XXX_, X___X, _XXX_, __X__, _XXX_, __X__, X___X),
        ROW(_____, ___XX, _____, _____, _____, _____, _____, _____),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(X___X, X___X, XXXXX, _XXX_, _X___, _XXX_, __X__, _____),
        ROW(X___X, X___X, ____X, _X___, _X___, ___X_, _X_X_, _____),
        ROW(_X_X_, _X_X_, ___X_, _X___, __X__, ___X_, X___X, _____),
        ROW(__X__, __X__, __X__, _X___, __X__, ___X_, _____, _____),
        ROW(_X_X_, __X__, _X___, _X___, ___X_, ___X_, _____, _____),
        ROW(X___X, __X__, X____, _X___, ___X_, ___X_, _____, _____),
        ROW(X___X, __X__, XXXXX, _X___, ____X, ___X_, _____, _____),
        ROW(_____, _____, _____, _XXX_, ____X, _XXX_, _____, XXXXX),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(_X___, _____, X____, _____, ____X, _____, __XXX, _____),
        ROW(__X__, _____, X____, _____, ____X, _____, _X___, _____),
        ROW(_____, _XXX_, XXXX_, _XXXX, _XXXX, _XXX_, XXXX_, _XXXX),
        ROW(_____, ____X, X___X, X____, X___X, X___X, _X___, X___X),
        ROW(_____, _XXXX, X___X, X____, X___X, XXXXX, _X___, X___X),
        ROW(_____, X___X, X___X, X____, X___X, X____, _X___, X___X),
        ROW(_____, _XXXX, XXXX_, _XXXX, _XXXX, _XXXX, _X___, _XXXX),
        ROW(_____, _____, _____, _____, _____, _____, _____, ____X),
        ROW(_____, _____, _____, _____, _____, _____, _____, _XXX_),
    }, {
        ROW(X____, __X__, ___X_, X____, _XX__, _____, _____, _____),
        ROW(X____, _____, _____, X____, __X__, _____, _____, _____),
        ROW(XXXX_, _XX__, __XX_, X___X, __X__, XXXX_, XXXX_, _XXX_),
        ROW(X___X, __X__, ___X_, X__X_, __X__, X_X_X, X___X, X___X),
        ROW(X___X, __X__, ___X_, XXX__, __X__, X_X_X, X___X, X___X),
        ROW(X___X, __X__, ___X_, X__X_, __X__, X_X_X, X___X, X___X),
        ROW(X___X, _XXX_, ___X_, X___X, ___XX, X_X_X, X___X, _XXX_),
        ROW(_____, _____, X__X_, _____, _____, _____, _____, _____),
        ROW(_____, _____, _XX__, _____, _____, _____, _____, _____),
    }, {
        ROW(_____, _____, _____, _____, _X___, _____, _____, _____),
        ROW(_____, _____, _____, _____, _X___, _____, _____, _____),
        ROW(XXXX_, _XXXX, X_XXX, _XXXX, XXXX_, X___X, X___X, X___X),
        ROW(X___X, X___X, XX___, X____, _X___, X___X, X___X, X___X),
        ROW(X___X, X___X, X____, _XXX_, _X___, X___X, _X_X_, X_X_X),
        ROW(X___X, X___X, X____, ____X, _X___, X___X, _X_X_, X_X_X),
        ROW(XXXX_, _XXXX, X____, XXXX_, __XXX, _XXXX, __X__, _X_X_),
        ROW(X____, ____X, _____, _____, _____, _____, _____, _____),
        ROW(X____, ____X, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(_____, _____, _____, ___XX, __X__, XX___, _____, _____),
        ROW(_____, _____, _____, __X__, __X__, __X__, _____, _____),
        ROW(X___X, X___X, XXXXX, __X__, __X__, __X__, _X__X, _XX__),
        ROW(_X_X_, X___X, ___X_, XX___, __X__, ___XX, X_X_X, __X__),
        ROW(__X__, X___X, __X__, __X__, __X__, __X__, X__X_, __X__),
        ROW(_X_X_, X___X, _X___, __X__, __X__, __X__, _____, __X__),
        ROW(X___X, _XXXX, XXXXX, __X__, __X__, __X__, _____, _XXX_),
        ROW(_____, ____X, _____, ___XX, __X__, XX___, _____, _____),
        ROW(_____, _XXX_, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(_____, _____, _XX__, _____, _____, _XXXX, _XX_X, _XX__),
        ROW(_____, _____, X__X_, _____, _____, X_X__, X__X_, X__X_),
        ROW(__X__, __X_X, X__X_, X_X__, __X__, X_X__, X__XX, X__X_),
        ROW(_____, _X_X_, _XX__, _X_X_, _____, XXXX_, X_X_X, X_XX_),
        ROW(__X__, X_X__, _____, __X_X, __X__, X_X__, XX__X, X___X),
        ROW(__X__, _X_X_, _____, _X_X_, _XX__, X_X__, _X__X, X___X),
        ROW(__X__, __X_X, _____, X_X__, X____, X_XXX, X_XX_, X_XX_),
        ROW(__X__, _____, _____, _____, X___X, _____, _____, _____),
        ROW(__X__, _____, _____, _____, _XXX_, _____, _____, _____),
    }, {
        ROW(_____, _____, __X_X, _X___, _XX__, _XXXX, _____, __XXX),
        ROW(_____, ____X, __X_X, _X___, __X__, X_X__, _____, _X___),
        ROW(XX_X_, _XXX_, _XX__, _X_X_, __XX_, X_X__, _X_X_, XXXX_),
        ROW(__X_X, X__XX, X_X__, _XX__, _XX__, X_XX_, X_X_X, _X___),
        ROW(_XXXX, X_X_X, X_X__, XX___, __X__, X_X__, X_XXX, XXXX_),
        ROW(X_X__, XX__X, X_X__, _X___, __X__, X_X__, X_X__, _X___),
        ROW(_X_XX, _XXX_, _XX__, _XXXX, ___XX, _XXXX, _X_XX, __XXX),
        ROW(_____, X____, _____, _____, _____, _____, _____, _____),
        ROW(_____, _____, _____, _____, _____, _____, _____, _____),
    }, {
        ROW(_____, _____, _____, XXXX_, __XX_, _____, _____, XXXXX),
        ROW(_____, _____, X___X, X___X, _X__X, _X_X_, _____, X___X),
        ROW(_____, _____, _X_X_, X__X_, _X___, XXXXX, _____, X___X),
        ROW(_____, _____, __X__, X_XX_, XXX__, XXXXX, __X__, X___X),
        ROW(_____, _____, _X_X_, X___X, _X___, _XXX_, _____, X___X),
        ROW(_____, _____, X___X, X___X, _X___, __X__, _____, X___X),
        ROW(X_X_X, _X_X_, _____, X_XX_, XXXXX, _____, _____, XXXXX),
        ROW(_____, _X_X_, _____, _____, _____, _____, _____, _____),
        ROW(_____, X_X__, _____, _____, _____, _____, _____, _____),
    },
};

// The accents, by the names that `recipes` uses, and the row of the cell at which each starts.
static const char accent_names[] = "`'^~:o.=v-u!,;";
static const uint8_t accent_tops[] = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 2, 9, 9};
static const uint8_t accents[][ACCENT_ROWS][BAND_BYTES] = {
    {
        ROW(_X___, ___X_, __X__, _XX_X, _____, __X__, _____, _X__X),
        ROW(__X__, __X__, _X_X_, X__X_, _X_X_, _X_X_, __X__, X__X_),
        ROW(_____, _____, _____, _____, _____, __X__, _____, _____),
    }, {
        ROW(_X_X_, _____, X___X, ____X, _____, _____, _____, _____),
        ROW(__X__, _XXX_, _XXX_, ____X, __X__, ___X_, _____, _____),
        ROW(_____, _____, _____, _____, _XX__, ___XX, _____, _____),
    },
};

// A letter and an accent for each code point from FIRST_RECIPE on.
#define FIRST_RECIPE 0xC0
static const char recipes[] =
    "A`A'A^A~A:Ao  C,E`E'E^E:I`I'I^I:  N~O`O'O^O~O:    U`U'U^U:Y'    " // U+00C0
    "a`a'a^a~a:ao  c,e`e'e^e:i`i'i^i:  n~o`o'o^o~o:    u`u'u^u:y'  y:" // U+00E0
    "A-a-AuauA;a;C'c'C^c^C.c.CvcvDv      E-e-EueuE.e.E;e;EvevG^g^Gugu" // U+0100
    "G.g.G,  H^      I~i~I-i-IuiuI;i;I.      J^  K,k,  L'l'L,l,L!l!  " // U+0120
    "      N'n'N,n,Nvnv      O-o-OuouO=o=    R'r'R,r,RvrvS's'S^s^S,s," // U+0140
    "SvsvT,t,Tvt!    U~u~U-u-UuuuUouoU=u=U;u;W^w^Y^y^Y:Z'z'Z.z.Zvzv  " // U+0160
    ;
// clang-format on

// The characters after ASCII on the sheet, of which the first is the dotless i. Then those that
// look like the ones of `lookalikes`: the no-break spaces, dashes and curly quotes.
static const uint16_t others[] = {
    0x0131, 0x00A1, 0x00AB, 0x00B0, 0x00BB, 0x00BF, 0x00C6, 0x00D8, 0x00DF, 0x00E6, 0x00F8,
    0x010F, 0x0141, 0x0142, 0x0152, 0x0153, 0x20AC, 0x2026, 0x201E, 0x00D7, 0x1E9E, 0x00A3,
    0x2665, 0x00B7, 0xFFFD, 0x00A0, 0x202F, 0x2013, 0x2014, 0x2018, 0x2019, 0x201C, 0x201D};
static const char lookalikes[] = {' ', ' ', '-', '-', '\'', '\'', '"', '"'};

#endif
