for i in range(int(input())):
    print("number", i + 1)
