"""One narrow interface to players' open WebSockets. API Gateway holds them on AWS."""
