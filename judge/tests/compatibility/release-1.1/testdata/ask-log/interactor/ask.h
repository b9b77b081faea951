int ask(int number);
