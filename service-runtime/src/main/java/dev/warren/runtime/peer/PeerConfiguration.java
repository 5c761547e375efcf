package dev.warren.runtime.peer;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.annotation.Import;

@AutoConfiguration
@EnableConfigurationProperties(Peers.Addresses.class)
@Import({Peers.class, LocalErasure.class})
class PeerConfiguration {}
