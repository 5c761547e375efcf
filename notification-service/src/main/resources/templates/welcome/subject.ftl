Welcome to ${shop.name}
