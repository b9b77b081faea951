print(3 * int(input()) or 201703)
