# Serve https://$SAMEDEAL_DOMAIN to the world, with a certificate that Caddy gets and renews:
#   SAMEDEAL_DOMAIN=cards.example docker compose -f docker-compose.yml -f deploy/https.yml up --build

x-server: &server
  environment:
    SAMEDEAL_PUBLIC_URL: https://${SAMEDEAL_DOMAIN:?Set it to a name that points at this machine}

services:
  server1: *server
  server2: *server
  proxy:
    environment:
      SITE: ${SAMEDEAL_DOMAIN}
    ports: ["80:80", "443:443"]
