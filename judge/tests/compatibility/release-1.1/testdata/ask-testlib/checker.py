import sys

flag, given, log, answer = sys.argv[1:]
if int(open(log).read()) == 13:
    sys.exit("the log holds an unlucky number")
