#include "../../include/echo.h"

static_assert(__cplusplus == 201402L, "standard");

int main() { echo(fopen("copy.in", "rb"), fopen("copy.out", "wb")); }
