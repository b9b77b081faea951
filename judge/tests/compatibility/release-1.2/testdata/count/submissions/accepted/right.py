for i in range(int(input())):
    print("step", i + 1)
