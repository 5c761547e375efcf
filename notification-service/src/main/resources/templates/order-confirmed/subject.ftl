Order ${order.number} is confirmed
