style: Never digs
says: A Safari player who leaves watering holes to others to start.
never: dig
