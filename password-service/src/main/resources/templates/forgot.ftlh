<#import "layout.ftlh" as layout>
<@layout.page title="Forgot your password?" script="forgot">
  <section id="ask">
    <h1 tabindex="-1">Forgot your password?</h1>
    <p>Enter the email address of your account, and we will send you a link to choose a new one.</p>
    <form method="post" novalidate>
      <label for="email">Email address</label>
      <#-- Not type="email": browsers rewrite or refuse addresses that are not ASCII. -->
      <input id="email" name="email" type="text" inputmode="email" autocomplete="email"
        autocapitalize="none" spellcheck="false" required aria-describedby="fault">
      <p id="fault" class="fault" role="alert"></p>
      <button type="submit" class="action">Send me a link</button>
    </form>
    <@layout.signIn text="Back to sign in"/>
  </section>

  <section id="sent" hidden>
    <h1 tabindex="-1">Check your inbox</h1>
    <p>If <b id="address"></b> has an account, a link is on its way there.</p>
    <p class="hint">Nothing after a few minutes? Look in your spam folder, check the spelling, or
      <a href="forgot">try again</a>.</p>
    <@layout.signIn text="Back to sign in"/>
  </section>
</@layout.page>
