"""Ask how many tickets are wanted, and print their price."""

answer = input("How many tickets? ")
while not answer.isdecimal() or int(answer) == 0:
    answer = input("How many tickets? ")
tickets = int(answer)
price = 2.5 * tickets
if tickets >= 10:
    price = 2 * tickets
print(f"That is ${price:.2f}")
