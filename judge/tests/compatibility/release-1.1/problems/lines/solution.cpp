#include "../../include/echo.h"

int main() { echo(stdin, stdout); }
