// What Python.h needs to know of wasm32. With it, any CPython's headers serve for the stable ABI.
#define ALIGNOF_LONG 4
#define ALIGNOF_SIZE_T 4
#define HAVE_ERRNO_H 1
#define HAVE_SSIZE_T 1
#define HAVE_SYS_TYPES_H 1
#define HAVE_WCHAR_H 1
#define SIZEOF_INT 4
#define SIZEOF_LONG 4
#define SIZEOF_LONG_LONG 8
#define SIZEOF_SIZE_T 4
#define SIZEOF_VOID_P 4
#define SIZEOF_WCHAR_T 4
