// Rust's standard library takes random bytes from this library of Windows 10. Wine 8, which Debian 12 has, lacks it.

#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T length) {
    return RtlGenRandom(bytes, length);
}
