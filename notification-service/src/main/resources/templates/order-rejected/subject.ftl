We cannot fill order ${order.number}
