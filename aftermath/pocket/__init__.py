"""What a player takes to the table: pages saved on the phone, and sheets of paper."""
