import sys

# The input holds a number to send, and the reply that is wanted. The wrong sign earns a share.
*flags, given, log, answer = sys.argv[1:]
sent, wanted = map(int, open(given).read().split())
print(sent, flush=True)
reply = int(input())
if reply == -wanted:
    print("points", flags[0], file=sys.stderr)
    sys.exit(7)
with open(log, "w") as file:
    print(reply, file=file)
sys.exit(0 if reply == wanted else 1)
