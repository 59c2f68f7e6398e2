"""What reviews are about. A topic is a name and the words that show it, so that anyone can check or edit one."""
